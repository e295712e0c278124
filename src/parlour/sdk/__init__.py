"""Playing from Python. `parlour.connect` is the way in."""
