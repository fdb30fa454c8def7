"""The crawl at the table.

Private: may change in any release.
"""

from rulekeeper.games.crawl.scene.presenter import CrawlPresenter

PRESENTER = CrawlPresenter()
