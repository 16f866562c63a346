"""Boolean circuits, numbers made of them, and the solver that decides them."""
