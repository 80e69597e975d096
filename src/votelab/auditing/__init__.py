"""The whole audit. `findings` asks its questions, and `report` gives the answers."""
