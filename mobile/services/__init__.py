"""What the app asks of the system that it runs on."""

import sys
from functools import cache

from mobile.services.seam import Services

ON_ANDROID = hasattr(sys, "getandroidapilevel")


@cache
def services() -> Services:
    if ON_ANDROID:
        from mobile.services.android import Android

        return Android()
    from mobile.services.desktop import Desktop

    return Desktop()
