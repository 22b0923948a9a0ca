"""What each command, tap and service message does. `routes` wires them up."""
