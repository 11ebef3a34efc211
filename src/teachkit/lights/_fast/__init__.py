"""The tuned forms behind `Game` and `cheapest_tour`, tested equal to the textbook forms."""
