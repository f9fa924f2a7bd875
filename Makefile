# A thin layer over CMake. Each goal first installs what it lacks.
#   make          build/burin
#   make demo     compile an example for both targets
#   make check    run the tests that catch most mistakes, in about a minute
#   make test     run the tests
#   make test-long run those that are too long for CI: do so before a release
#   make gpu-test run a sample of the tests on a card, and print a report; GPU_FLAGS=--help says more
#   make package  a .deb, a tarball and a wheel for glibc 2.28, in build/package
#   make prove    prove the rules; RULES='NAME...' picks some
#   make lint     check the formatting, and run clang-tidy, ruff and mypy
#   make sanitize run the tests of burin itself under AddressSanitizer and UndefinedBehaviorSanitizer
#   make fuzz     try COUNT random kernels, from SEED on, for TARGET
#   make bench    measure burin beside llc; BENCH_FLAGS=--help says more

COUNT ?= 1000
SEED ?= 1000
TARGET ?= gfx1100
BUILD := cmake --build build

.PHONY: all demo check test test-long gpu-test package prove lint sanitize fuzz bench clean configure build/burin build/libemulator-cl.so
.NOTPARALLEL:

all: build/burin

configure:
	@scripts/install build
	@test -e build/build.ninja -a -z "$(CMAKE_FLAGS)" || cmake -G Ninja -B build $(CMAKE_FLAGS)

build/burin: configure
	$(BUILD) --target burin

build/libemulator-cl.so: configure
	$(BUILD) --target emulator-cl

demo: build/burin
	build/burin examples/saxpy-spirv.ll -o build/saxpy.spv
	build/burin examples/saxpy-spirv.ll -o -
	build/burin -mcpu=gfx1100 examples/saxpy-amdgpu.ll -o build/saxpy.hsaco
	build/burin -mcpu=gfx1100 examples/saxpy-amdgpu.ll -o - | sed '/s_endpgm/q'
	@echo "Wrote build/saxpy.spv and build/saxpy.hsaco."

QUICK_TESTS := lit|unit|manual|counts|folds|rewrites|reader-agree|fuzz-gfx(1100|942)|found-.*|(spirv|vulkan)-(cases|values)
check: CHOSEN := -R '^($(QUICK_TESTS))$$'
test: CHOSEN := -LE long
check test:
	@scripts/install build test
	cmake -G Ninja -B build $(CMAKE_FLAGS)
	$(BUILD)
	scripts/with-judges ctest --test-dir build --output-on-failure --no-tests=error -j $$(nproc) $(CHOSEN)

test-long: sanitize
	@scripts/install long
	scripts/instrumented test-long
	scripts/with-judges ctest --test-dir build --output-on-failure --no-tests=error -L long

# The judges bring PoCL, which must not hide the installed drivers. Status 77 means that there is no card.
ON_CARD = scripts/with-judges env $(if $(OCL_ICD_VENDORS),OCL_ICD_VENDORS='$(OCL_ICD_VENDORS)',-u OCL_ICD_VENDORS)
gpu-test: configure
	@scripts/install test
	$(BUILD) --target burin fuzz-host piglit-spirv-shim
	@$(ON_CARD) tests/gpu/gpu_test.py $(GPU_FLAGS) || test $$? = 77

package:
	@scripts/install build package
	scripts/package $(CMAKE_FLAGS)

prove:
	@scripts/install build test
	cmake -G Ninja -B build $(CMAKE_FLAGS)
	$(BUILD) --target burin-prove
	scripts/prove build/burin-prove $(RULES)

lint: build/burin
	@scripts/install lint
	scripts/lint

sanitize: configure
	@scripts/install test sanitize
	$(BUILD) --target burin-check burin-compare emulator-cl fuzz-host piglit-spirv-shim
	scripts/instrumented build
	scripts/instrumented test

fuzz: configure
	@scripts/install test
	$(BUILD) --target burin emulator-cl fuzz-host
	scripts/with-judges tests/fuzz/fuzz.py $(TARGET) --seed $(SEED) --count $(COUNT) --reduce

bench: configure
	@scripts/install bench
	$(BUILD) --target burin burin-hip burin_shared burin-check burin-compare burin-time burin-agree
	scripts/with-judges bench/bench.py $(BENCH_FLAGS)
	$(if $(BENCH_FLAGS),,bench/jit.py && scripts/with-judges bench/triton_cold.py && scripts/with-judges bench/hip.py && bench/shaders.sh && bench/readers.sh)

clean:
	rm -rf build
