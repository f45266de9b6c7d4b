id: 5
