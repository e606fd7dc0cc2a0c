"""The bots: which card they pass, and how long they take. They see only their own seat."""
