"""Actions before the deal: opening a table, sitting down, house rules and rematches."""
