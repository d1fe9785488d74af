"""The only write path: authorise, decide, commit, and then notify."""
