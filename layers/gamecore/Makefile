# `sam build` runs this from the top of the checkout, and sets ARTIFACTS_DIR.

PYTHON ?= python3.13
CROUPIER_GAMES_FILE ?= layers/gamecore/games.txt
LAYER = $(ARTIFACTS_DIR)/python
OTHER = $(ARTIFACTS_DIR)/other-architecture
NATIVE = $(ARTIFACTS_DIR)/this-machine
INSTALL = $(PYTHON) -m pip install --quiet --no-compile --only-binary :all: \
	--requirement layers/gamecore/requirements.txt --requirement "$(CROUPIER_GAMES_FILE)" --constraint constraints.txt

.PHONY: build-GameCore
build-GameCore:
# A native module's file is named for its architecture, so both fit in one layer, and one build suits either.
	$(INSTALL) --platform manylinux2014_aarch64 --target "$(LAYER)"
	$(INSTALL) --platform manylinux2014_x86_64 --target "$(OTHER)"
	cp -R "$(OTHER)/." "$(LAYER)"
	rm -r "$(OTHER)" "$(LAYER)/bin"
	cp -R layers/gamecore/gamecore "$(LAYER)"
# The games are checked with libraries that run here, which the layer's may not.
	$(INSTALL) --target "$(NATIVE)"
	PYTHONPATH="$(NATIVE):layers/gamecore" $(PYTHON) -B -P -S scripts/dev/layer_games.py "$(LAYER)/gamecore"
	rm -r "$(NATIVE)"
	find "$(LAYER)" -name __pycache__ -prune -exec rm -r {} +
# Lambda can't save bytecode, and a zip file loses the times that ordinary bytecode is checked against.
	$(PYTHON) -m compileall -q --invalidation-mode unchecked-hash -s "$(ARTIFACTS_DIR)" -p /opt "$(LAYER)"
