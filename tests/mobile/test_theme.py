"""Contrast as WCAG 2 measures it: 4.5 to 1 for lettering, and 3 to 1 for outlines."""

import pytest

from mobile import theme


@pytest.fixture(params=theme.THEMES, autouse=True)
def each_theme(request):
    theme.use(request.param)
    yield
    theme.use(theme.THEMES[0])


def over(top, ground):
    return tuple(top[3] * upper + (1 - top[3]) * lower for upper, lower in zip(top[:3], ground, strict=False))


def luminance(colour):
    linear = [each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in colour[:3]]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def least_contrast(inks, grounds):
    pairs = [sorted((luminance(ink), luminance(ground))) for ink in inks for ground in grounds]
    return min((light + 0.05) / (dark + 0.05) for dark, light in pairs)


def surfaces():
    return [theme.BACKDROP, theme.PANEL, theme.CARD]


def test_the_measure_gives_the_known_ratios():
    assert least_contrast([theme.rgba("#000000")], [theme.rgba("#ffffff")]) == pytest.approx(21)
    assert least_contrast([theme.rgba("#767676")], [theme.rgba("#ffffff")]) == pytest.approx(4.54, abs=0.01)


def test_lettering_can_be_read_on_every_surface():
    inks = [theme.INK, theme.MUTED, theme.ACCENT, *theme.TONES.values()]
    assert least_contrast(inks, [*surfaces(), theme.CONTROL]) >= 4.5


def test_lettering_can_be_read_on_what_is_selected():
    washed = [over(theme.ACCENT_WASH, surface) for surface in surfaces()]
    assert least_contrast([theme.INK, theme.ACCENT], washed) >= 4.5


def test_lettering_can_be_read_on_the_accent_and_the_tones():
    assert least_contrast([theme.ON_ACCENT], [theme.ACCENT, *theme.TONES.values()]) >= 4.5


def test_every_button_can_be_read():
    for fill, ink in theme.LOOKS.values():
        assert least_contrast([ink], [over(fill, surface) for surface in surfaces()]) >= 4.5


def test_captions_and_rulers_can_be_read_over_any_map():
    grounds = [over(veil, ground) for veil in (theme.CAPTION, theme.RULER) for ground in ((0, 0, 0), (1, 1, 1))]
    assert least_contrast([theme.INK, theme.MUTED], grounds) >= 4.5


def test_outlines_can_be_seen():
    assert least_contrast([theme.FAINT], surfaces()) >= 3
