"""Who pays more?"""
