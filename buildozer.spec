# The Android package: see docs/android.md.

[app]
title = Hexsight
package.name = hexsight
package.domain = app.hexsight
version.filename = %(source.dir)s/pyproject.toml
version.regex = \nversion = "(.*)"

source.dir = .
source.exclude_patterns = *
source.include_patterns = main.py, mobile/*, protocol/*
source.include_exts = py, kv
icon.filename = %(source.dir)s/apk/icon.png
presplash.filename = %(source.dir)s/apk/icon.png
android.presplash_color = #12161b

# Kivy's recipe brings in requests, and so charset_normalizer. This python-for-android picks an Android wheel of that
# and then cannot install it, unless it is named here; 2.1.1 is pure Python.
requirements = python3, kivy, pyjnius, android, pillow, zeroconf, ifaddr, websockets==17.4, cattrs==26.2.1, attrs==26.1.0, typing_extensions==4.16.0, platformdirs==4.16.0, charset_normalizer==2.1.1
p4a.local_recipes = apk/recipes
p4a.branch = master
# Release 2026.05.09
p4a.commit = 58d21141f17c889bf8585f5665921d72028f8831

orientation = all
fullscreen = 0

# No CAMERA: the system's camera app takes the photo.
android.permissions = android.permission.INTERNET, android.permission.CHANGE_WIFI_MULTICAST_STATE, (name=android.permission.WRITE_EXTERNAL_STORAGE;maxSdkVersion=28)
# From 35 the window runs under the system's bars, and from 37 the local network needs ACCESS_LOCAL_NETWORK.
android.api = 34
android.minapi = 24
# The workflow overrides this.
android.accept_sdk_license = False
android.archs = arm64-v8a, armeabi-v7a
# A restored backup would make two devices one, since it holds the tokens.
android.allow_backup = False

[buildozer]
log_level = 2
