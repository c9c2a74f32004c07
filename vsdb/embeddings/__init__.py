"""Word vectors in the store: loading and training them."""
