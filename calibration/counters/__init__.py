"""Naming the faces that an owner has pictured. Nothing here imports OpenCV, so the host can use it."""
