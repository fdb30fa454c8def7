"""The saga at the table.

Private: may change in any release.
"""

from rulekeeper.games.saga.scene.presenter import SagaPresenter

PRESENTER = SagaPresenter()
