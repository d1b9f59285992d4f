"""Why is this text split like that?"""
