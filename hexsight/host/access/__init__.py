"""Who gets in, and who may put them out again."""
