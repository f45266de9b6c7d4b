id: 31
