id: 32
