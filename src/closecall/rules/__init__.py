"""The rules, as pure functions over immutable values.

The modules here state each rule once, over plain numbers, for play and the odds alike.
`play` strings them into rounds of prompts, answers and events.
"""
