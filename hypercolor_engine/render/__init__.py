"""From state to light: the plan, the loop that draws it, and the one output stage."""
