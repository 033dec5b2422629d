"""Play by mail: what one host has done, as a letter that the other checks and applies."""
