"""6.0 Supply."""
