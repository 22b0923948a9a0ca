"""What players see: text, buttons and pictures, made from views alone."""
