"""Working out tables, totals and ratings from stored games. Only `upkeep` may write them."""
