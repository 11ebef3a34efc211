"""Pictures of searches that need no maze."""
