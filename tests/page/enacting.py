"""Make a given action by touch alone."""

from dataclasses import replace

MOST_TOUCHES = 80


def enact(guest, wanted):
    """`wanted` is the form as it is to be sent."""
    revision = guest.view.revision

    def is_sent():
        return guest.view.revision > revision or guest.shows("That breaks a rule")

    if wanted.fields and guest.form.verb != wanted.verb and guest.button(wanted.label).count():
        guest.press(wanted.label)
    for field in wanted.fields:
        for _ in range(MOST_TOUCHES):
            if is_sent() or not _touch(guest, wanted.verb, field):
                break
        else:
            raise AssertionError(f"{field.name} never became {field.value}: {guest.form}")
    if not is_sent():
        guest.press(wanted.submit or wanted.label)


def values(view, field):
    """Counters that look alike and wait in one box share a tile, so any of them will do."""
    if field.kind == "units":
        return sorted(_likeness(view, unit) for unit in field.value)
    return list(field.value) if field.kind == "path" else sorted(field.value)


def _likeness(view, unit):
    counter = view.counters[unit]
    return unit if counter.hex else repr(replace(counter, level=0))


def _touch(guest, verb, wanted):
    """Bring a field one touch nearer to its value. False if it has it."""
    fields = guest.form.fields if guest.form.verb == verb else ()
    now = next((field for field in fields if field.name == wanted.name), replace(wanted, value=()))
    if values(guest.view, now) == values(guest.view, wanted):
        return False
    row = guest.page.locator(f'[data-field="{wanted.name}"]')
    extra = [value for value in now.value if value not in wanted.value]
    missing = [value for value in wanted.value if value not in now.value]
    value = extra[0] if extra and (now.most > 1 or not missing) else missing[0]
    if wanted.kind == "units":
        _touch_unit(guest, row, value)
    elif wanted.kind in ("hexes", "path"):
        _aim(guest, row)
        guest.tap_hex(value)
    else:
        _touch_panel(guest, row if row.count() else guest.page, wanted, value)
    return True


def _touch_panel(guest, row, wanted, value):
    if wanted.kind == "choose":
        (option,) = (option for option in wanted.options if option.value == value)
        name = (option.label or value) + " ?" * option.unchecked
        keys = guest.page.get_by_role("button", name=f"My die shows {value}")
        guest.touch(keys.or_(row.get_by_role("button", name=name, exact=True)).last)
    elif wanted.kind == "number" and (key := row.get_by_role("button", name="".join(wanted.value), exact=True)).count():
        guest.touch(key)
    else:
        row.get_by_role("textbox").fill("".join(wanted.value))
        guest.look()


def _touch_unit(guest, row, unit):
    if (tile := row.locator(f'[data-unit="{unit}"]')).count():
        guest.touch(tile)
    elif label := guest.hex_of(unit):
        _aim(guest, row)
        guest.tap_hex(label)
    else:
        alike = [each for each in guest.view.counters if _likeness(guest.view, each) == _likeness(guest.view, unit)]
        guest.touch(guest.page.locator(", ".join(f'.tray [data-unit="{each}"]' for each in alike)).first)


def _aim(guest, row):
    if (button := row.locator(".aim[aria-pressed=false]")).count():
        guest.touch(button)
