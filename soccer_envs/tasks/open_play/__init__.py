"""The scenario of `marking` and `positioning`: one attack, from open play until it ends."""
