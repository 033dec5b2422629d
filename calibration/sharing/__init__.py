"""Handing a copy to another owner as one file, and merging such a file into a copy. Only `pictures` needs OpenCV."""
