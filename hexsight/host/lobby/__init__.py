"""The room in which games are started, resumed and printed."""
