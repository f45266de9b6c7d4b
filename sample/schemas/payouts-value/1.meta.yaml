id: 10
