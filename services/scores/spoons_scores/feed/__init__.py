"""The changes to the public boards, in the order that they were committed."""
