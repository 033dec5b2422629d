"""What the app asks of the system that it runs on."""

import sys
from functools import cache

from mobile.services.desktop import Desktop
from mobile.services.seam import Services


@cache
def services() -> Services:
    if hasattr(sys, "getandroidapilevel"):
        from mobile.services.android import Android

        return Android()
    return Desktop()
