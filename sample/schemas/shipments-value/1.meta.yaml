id: 11
