"""The browser table: its server and its client.

Private: may change in any release.
"""
