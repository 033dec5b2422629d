"""The guided steps by which an owner teaches Hexsight a copy: a page for each, in a room that any device can join."""
