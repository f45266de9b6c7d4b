id: 4
