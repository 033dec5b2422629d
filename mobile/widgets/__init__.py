"""The controls that every screen is made of. Their looks are in the .kv files beside them."""
