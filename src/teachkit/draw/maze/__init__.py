"""Pictures of mazes and of the searches that run through them."""
