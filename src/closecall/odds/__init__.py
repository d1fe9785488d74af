"""The odds of a scene, from its set-up or from wherever play has got to.

Start at `solving`. Both sides follow their plans, and nobody drops out through injury or Panic.
"""
