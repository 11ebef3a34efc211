"""A package, so that a fixture can last as long as the tests in this folder."""
