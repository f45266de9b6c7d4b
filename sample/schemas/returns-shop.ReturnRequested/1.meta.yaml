id: 20
