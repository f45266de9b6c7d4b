id: 28
