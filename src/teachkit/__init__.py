"""The solvers, pictures, widgets and exercises behind the Keys and Lights course."""
