"""What the operator's commands do to a whole database: check, back up, restore and copy."""
