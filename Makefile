# `make run` plays, `make test` checks.

# build-std and JSON targets are unstable, so the pinned compiler is asked to allow them.
DOS_CARGO := RUSTC_BOOTSTRAP=1 cargo
DOS_FLAGS := --locked --profile dos --features dos --bin bw-dos --target i386-dos.json \
	-Zjson-target-spec -Zbuild-std=core,compiler_builtins -Zbuild-std-features=compiler-builtins-mem
ELF := target/i386-dos/dos/bw-dos

.PHONY: exe dist host

exe:
	$(DOS_CARGO) build $(DOS_FLAGS)
	scripts/copy-data dist/dos
	cargo run --locked --quiet --target-dir target/pack --features pack --bin bw-pack -- $(ELF) dist/dos/BW.EXE

dist: exe
	rm -f dist/bw.zip
	cd dist/dos && zip -qX ../bw.zip *

host:
	cargo build --locked --release --bin bw
	scripts/copy-data dist/host
	cp target/release/bw dist/host/bw
