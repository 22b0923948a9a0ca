"""A table, from lobby to verdict. Pure: a change returns a new table or raises a refusal."""
