id: 12
