# PKG_CONFIG_PATH=PREFIX/lib/pkgconfig make
MPICC ?= mpicc

c_mpi: c_mpi.c
	$(MPICC) -std=c99 $$(pkg-config --cflags gridcheck) $< $$(pkg-config --libs gridcheck) -o $@
