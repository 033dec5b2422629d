"""Moments that both a test and a benchmark start from."""

from dataclasses import replace


def at_the_roll(phone, host, relay):
    """The host has `skirmish("combat")`, and the phone reaches it through the relay."""
    phone.sit(replace(host, address=relay.address), "Every side")
    phone.press("Mobile")
    phone.tap_hex("0905")
    phone.press("Attack")
    phone.press("Hold fire")
    return phone
