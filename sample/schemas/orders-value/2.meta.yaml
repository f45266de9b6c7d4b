id: 2
