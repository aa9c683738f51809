# What a hand-in needs beside Lambda's Python: the croupier package, numpy and Node. The runner is always x86_64.
# `sam build` runs this from the top of the checkout, and sets ARTIFACTS_DIR.

PYTHON ?= python3.13
LAYER = $(ARTIFACTS_DIR)/python
NATIVE = $(ARTIFACTS_DIR)/this-machine
INSTALL = $(PYTHON) -m pip install --quiet --no-compile --only-binary :all: --constraint constraints.txt

.PHONY: build-BotTools
build-BotTools:
	$(INSTALL) --platform manylinux_2_28_x86_64 --target "$(LAYER)" numpy
	rm -r "$(LAYER)/bin"
	cp -R scripts/croupier "$(LAYER)"
# A function and its layers must fit in 250 MB.
	find "$(LAYER)" \( -name __pycache__ -o -name tests \) -prune -exec rm -r {} +
	$(PYTHON) -m compileall -q --invalidation-mode unchecked-hash -s "$(ARTIFACTS_DIR)" -p /opt "$(LAYER)"
# Most stacks run no hand-ins, and must not fail to build for want of Node.
	$(INSTALL) --target "$(NATIVE)" py-rattler==0.30.0 && \
		PYTHONPATH="$(NATIVE)" $(PYTHON) -B -P -S scripts/dev/layer_node.py "$(ARTIFACTS_DIR)" || \
		echo "Warning: Node could not be fetched from conda-forge, so this build runs no JavaScript hand-ins." >&2
	rm -rf "$(NATIVE)"
