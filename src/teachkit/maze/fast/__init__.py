"""The fast forms behind `escape`, `distances` and `collect`, in numpy and plain integers.

grid       the maze as one flat array
flood      BFS that moves its whole frontier at once
floors     that BFS over (mask, cell), one floor for each mask
fields     a network of the points that matter, from one flood for each
corridors  the same network, from pruning dead ends and following corridors
walker     Dijkstra over (point, mask) on either network
hops       the compressed graph, from either network
layers     collecting keys, one array of packed states for each number of keys held
"""
