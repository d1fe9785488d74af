"""Play the rules: a scene says what it is waiting for, and an answer gives events.

Start at `engine.decide`. `prompts`, `commands` and `events` are its vocabulary, and `rounds` has
the order of play.
"""
