"""Pictures of Lights Out boards and of their algebra."""
