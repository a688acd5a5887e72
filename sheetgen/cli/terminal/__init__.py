"""What a terminal or a pipe can do: text, keys and large dice."""
