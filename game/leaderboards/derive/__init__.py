"""From stored games to tables, totals and ratings. Only `upkeep` calls what writes."""
